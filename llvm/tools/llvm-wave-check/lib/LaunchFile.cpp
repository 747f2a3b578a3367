//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LaunchFile.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "Memory.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>

using namespace llvm;
using namespace llvm::wavecheck;

static constexpr uint64_t MaxFileBytes = 16 << 20, MaxBufferBytes = 12 << 20;
static constexpr uint64_t MaxItems = 1 << 24, MaxSharedBytes = 1 << 20;

namespace {

/// A value of the file, and the name that leads to it.
struct Node {
  const json::Value *Value;
  std::string Name;

  explicit operator bool() const { return Value; }
  Node operator[](StringRef Key) const {
    return {Value->getAsObject()->get(Key),
            (Name.empty() ? Key : Name + "." + Key).str()};
  }
  Node at(size_t Index) const {
    return {&(*Value->getAsArray())[Index], Name + "[" + utostr(Index) + "]"};
  }
  /// The length of a list. Nothing else has one.
  std::optional<size_t> length() const {
    const json::Array *List = Value ? Value->getAsArray() : nullptr;
    return List ? std::optional(List->size()) : std::nullopt;
  }
  Error error(const Twine &Problem) const {
    return createStringError((Name.empty() ? "" : Name + ": ") + Problem);
  }
};

class Reader {
  StringRef Directory;
  const Module &M;
  Launch Result;
  uint64_t BufferBytes = 0;

  Expected<std::string> readPath(const Node &N) const;
  Error readKernel(const Node &N);
  Error readGrid(const Node &Root);
  Error reserve(const Node &N, uint64_t Bytes);
  Error readFile(const Node &N, unsigned ElementSize, Launch::Buffer &To);
  Error readContents(const Node &N, Type *Ty, Launch::Buffer &To);
  Expected<APInt> readBuffer(const Node &N);
  Expected<APInt> readScalar(const Node &N, const Field &Part,
                             const Argument &A);
  Error readArgument(const Node &N, const Argument &A);

public:
  Reader(StringRef Directory, const Module &M) : Directory(Directory), M(M) {}
  Expected<Launch> read(const Node &Root);
};

} // namespace

static Error checkKeys(const Node &N, ArrayRef<StringRef> Keys) {
  const json::Object *Object = N.Value->getAsObject();
  if (!Object)
    return N.error("expected an object");
  for (const auto *Member : json::sortedElements(*Object))
    if (!is_contained(Keys, StringRef(Member->first)))
      return N[Member->first].error("unknown field; the fields are " +
                                    join(Keys, ", "));
  return Error::success();
}

static Expected<uint64_t> readCount(const Node &N, uint64_t Min, uint64_t Max) {
  std::optional<uint64_t> Count = N ? N.Value->getAsUINT64() : std::nullopt;
  if (!Count || *Count < Min || *Count > Max)
    return N.error("expected an integer from " + Twine(Min) + " to " +
                   Twine(Max));
  return *Count;
}

/// One to three sizes, of which a single one need not be in a list.
static Expected<Dim3> readSize(const Node &N, uint64_t Max) {
  size_t Length = N.length().value_or(1);
  if (!N || Length < 1 || Length > 3)
    return N.error("expected one to three sizes");
  Dim3 Size = {1, 1, 1};
  for (unsigned D = 0; D != Length; ++D)
    if (Error E = readCount(N.length() ? N.at(D) : N, 1, Max).moveInto(Size[D]))
      return std::move(E);
  return Size;
}

static APInt toFloat(double X, Type *Ty) {
  APFloat Number(X);
  bool Rounded = false;
  Number.convert(Ty->getFltSemantics(), RoundingMode::NearestTiesToEven,
                 &Rounded);
  return Number.bitcastToAPInt();
}

static Expected<double> readReal(const Node &N) {
  if (std::optional<double> X = N.Value->getAsNumber())
    return *X;
  // JSON has no numbers for these.
  std::optional<StringRef> Name = N.Value->getAsString();
  if (Name == "inf" || Name == "-inf" || Name == "nan")
    return APFloat(APFloat::IEEEdouble(), *Name).convertToDouble();
  return N.error("expected a number, \"inf\", \"-inf\" or \"nan\"");
}

/// An integer may be given as signed or as unsigned.
static Expected<APInt> readNumber(const Node &N, Type *Ty) {
  if (Ty->isFloatingPointTy()) {
    Expected<double> X = readReal(N);
    if (!X)
      return X.takeError();
    APInt Bits = toFloat(*X, Ty);
    if (std::isfinite(*X) && APFloat(Ty->getFltSemantics(), Bits).isInfinity())
      return N.error("the number is too large for its type");
    return Bits;
  }
  unsigned Width = Ty->getIntegerBitWidth(), Low = std::min(Width, 64u);
  if (std::optional<bool> Flag = N.Value->getAsBoolean())
    return APInt(Width, *Flag);
  if (auto X = N.Value->getAsUINT64(); X && isUIntN(Low, *X))
    return APInt(Width, *X);
  if (auto X = N.Value->getAsInteger(); X && isIntN(Low, *X))
    return APInt(Width, *X, /*isSigned=*/true);
  return N.error("expected an integer of " + Twine(Width) + " bits");
}

static Expected<Type *> readType(const Node &N, LLVMContext &Context) {
  const std::pair<StringRef, Type *> Types[] = {
      {"i8", Type::getInt8Ty(Context)},   {"i16", Type::getInt16Ty(Context)},
      {"i32", Type::getInt32Ty(Context)}, {"i64", Type::getInt64Ty(Context)},
      {"f16", Type::getHalfTy(Context)},  {"bf16", Type::getBFloatTy(Context)},
      {"f32", Type::getFloatTy(Context)}, {"f64", Type::getDoubleTy(Context)}};
  for (auto [Name, Ty] : Types)
    if (N && N.Value->getAsString() == Name)
      return Ty;
  return N.error("expected one of " + join(make_first_range(Types), ", "));
}

Expected<std::string> Reader::readPath(const Node &N) const {
  std::optional<StringRef> Name = N.Value->getAsString();
  if (!Name || Name->empty() || Name->contains('\0'))
    return N.error("expected the name of a file");
  SmallString<128> Path(sys::path::is_absolute(*Name) ? "" : Directory);
  sys::path::append(Path, *Name);
  return std::string(Path);
}

Error Reader::readKernel(const Node &N) {
  std::optional<StringRef> Name = N ? N.Value->getAsString() : std::nullopt;
  if (!Name)
    return N.error("expected the name of a kernel");
  const Function *F = Result.Kernel = M.getFunction(*Name);
  if (!F || F->isDeclaration() || !isKernel(*F))
    return N.error("the module defines no kernel @" + *Name);
  return Error::success();
}

Error Reader::readGrid(const Node &Root) {
  Geometry &Grid = Result.Grid;
  Node Group = Root["group"], Groups = Root["grid"], Items = Root["items"];
  if (Error E = readSize(Group, MaxGroupSize).moveInto(Grid.GroupSize))
    return E;
  Expected<InputSpace> Space =
      InputSpace::create(*Result.Kernel, WaveTarget(), Grid.GroupSize);
  if (!Space)
    return Group.error(toString(Space.takeError()));
  if (*Space->FixedGroupSize != Grid.GroupSize)
    return Group.error("the kernel requires " +
                       formatDim3(*Space->FixedGroupSize));
  if (Groups && Items)
    return Items.error("give either this or grid");

  const Node &Size = Items ? Items : Groups;
  if (Error E = readSize(Size, MaxItems).moveInto(Grid.Items))
    return E;
  for (unsigned D = 0; D != 3; ++D) {
    if (!Items)
      Grid.Items[D] = SaturatingMultiply(Grid.Items[D], Grid.GroupSize[D]);
    else if (Grid.Items[D] % Grid.GroupSize[D] && !Space->AllowsPartialGroups)
      return Size.error("the kernel has \"uniform-work-group-size\", so each "
                        "size must be a multiple of the group's");
    if (Grid.numGroups()[D] > Space->MaxGroups[D])
      return Size.error("the kernel allows at most " +
                        formatDim3(Space->MaxGroups) + " work-groups");
  }
  if (volumeOf(Grid.Items) > MaxItems)
    return Size.error("a launch may have " + Twine(MaxItems) + " work-items");
  return Error::success();
}

Error Reader::reserve(const Node &N, uint64_t Bytes) {
  BufferBytes = SaturatingAdd(BufferBytes, Bytes);
  if (BufferBytes <= MaxBufferBytes)
    return Error::success();
  return N.error("the buffers may take " + Twine(MaxBufferBytes >> 20) +
                 " MiB together");
}

/// A device or a pipe could be read for ever.
static Expected<uint64_t> sizeOfFile(const Twine &Path) {
  sys::fs::file_status Status;
  if (std::error_code EC = sys::fs::status(Path, Status))
    return errorCodeToError(EC);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("not a regular file");
  return Status.getSize();
}

Error Reader::readFile(const Node &N, unsigned ElementSize,
                       Launch::Buffer &To) {
  Expected<std::string> Path = readPath(N);
  if (!Path)
    return Path.takeError();
  Expected<uint64_t> Size = sizeOfFile(*Path);
  if (!Size)
    return N.error(*Path + ": " + toString(Size.takeError()));
  if (*Size % ElementSize)
    return N.error(*Path + " has " + Twine(*Size) +
                   " bytes, which is no multiple of " + Twine(ElementSize));
  if (Error E = reserve(N, *Size))
    return E;
  auto File = MemoryBuffer::getFile(*Path);
  if (!File)
    return N.error(*Path + ": " + File.getError().message());
  append_range(To.Bytes, (*File)->getBuffer().bytes());
  return Error::success();
}

Error Reader::readContents(const Node &N, Type *Ty, Launch::Buffer &To) {
  Node File = N["file"], Values = N["values"], Count = N["count"];
  Node Fill = N["fill"], Step = N["step"];
  if (bool(File) + bool(Values) + bool(Count) != 1)
    return N.error("give one of file, values and count");
  if (!Count && (Fill || Step))
    return (Fill ? Fill : Step).error("this goes only with count");
  unsigned Size = Ty->getPrimitiveSizeInBits() / 8;
  if (File)
    return readFile(File, Size, To);

  if (Values && !Values.length())
    return Values.error("expected a list of numbers");
  Expected<uint64_t> Length =
      Values ? *Values.length() : readCount(Count, 0, UINT32_MAX);
  if (!Length)
    return Length.takeError();
  if (Error E = reserve(Values ? Values : Count, *Length * Size))
    return E;

  // Element I is Fill + I * Step. Integers wrap, and others are rounded once.
  APInt Integers[] = {APInt::getZero(Size * 8), APInt::getZero(Size * 8)};
  double Reals[] = {0, 0};
  for (auto [Given, Integer, Real] :
       zip_equal(std::array{Fill, Step}, Integers, Reals)) {
    if (Error E =
            Given ? readNumber(Given, Ty).moveInto(Integer) : Error::success())
      return E;
    if (Given && Ty->isFloatingPointTy())
      Real = cantFail(readReal(Given));
  }
  for (uint64_t I = 0; I != *Length; ++I) {
    Expected<APInt> Bits =
        Values ? readNumber(Values.at(I), Ty)
        : Ty->isIntegerTy()
            ? Integers[0] + Integers[1] * I
            : toFloat(Step ? Reals[0] + Reals[1] * I : Reals[0], Ty);
    if (!Bits)
      return Bits.takeError();
    for (unsigned Byte = 0; Byte != Size; ++Byte)
      To.Bytes.push_back(Bits->extractBitsAsZExtValue(8, Byte * 8));
  }
  return Error::success();
}

/// Returns the address of the buffer.
Expected<APInt> Reader::readBuffer(const Node &N) {
  if (Error E = checkKeys(
          N, {"type", "file", "values", "count", "fill", "step", "output"}))
    return std::move(E);
  if (Result.Buffers.size() == NumBuffers)
    return N.error("a launch may have " + Twine(NumBuffers) + " buffers");
  Expected<Type *> Ty = readType(N["type"], M.getContext());
  if (!Ty)
    return Ty.takeError();
  Launch::Buffer New;
  if (Error E = readContents(N, *Ty, New))
    return std::move(E);
  if (Node Output = N["output"]) {
    if (Error E = readPath(Output).moveInto(New.OutputPath))
      return std::move(E);
    StringRef Parent = sys::path::parent_path(New.OutputPath);
    if (sys::fs::is_directory(New.OutputPath) ||
        (!Parent.empty() && !sys::fs::is_directory(Parent)))
      return Output.error("cannot write a file at " + New.OutputPath);
    for (const Launch::Buffer &Other : Result.Buffers)
      if (Other.OutputPath == New.OutputPath)
        return Output.error("another buffer goes to this file");
  }
  Result.Buffers.push_back(std::move(New));
  return APInt(64, bufferAddress(Result.Buffers.size() - 1));
}

Expected<APInt> Reader::readScalar(const Node &N, const Field &Part,
                                   const Argument &A) {
  if (!Part.Ty->isPointerTy())
    return readNumber(N, Part.Ty);
  unsigned Space = Part.Ty->getPointerAddressSpace();
  if (Space == AMDGPUAS::LOCAL_ADDRESS && Part.Ty == A.getType()) {
    if (N.Value->getAsString() != "local")
      return N.error("expected \"local\", for a pointer to local memory");
    return bufferOf(A, Part.Width);
  }
  if (Part.Width != 64)
    return N.error("unsupported pointer to address space " + Twine(Space));
  if (N.Value->getAsNull())
    return APInt::getZero(64);
  if (!N.Value->getAsObject())
    return N.error("expected a buffer or null, for a pointer");
  return readBuffer(N);
}

Error Reader::readArgument(const Node &N, const Argument &A) {
  Type *Ty = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
  std::optional<FieldList> Fields = flatten(Ty, M.getDataLayout());
  if (!Fields)
    return N.error("unsupported type of argument");
  bool IsList = Ty->isAggregateType() || Ty->isVectorTy();
  if (IsList && N.length() != Fields->size())
    return N.error("expected a list of the argument's " +
                   Twine(Fields->size()) + " scalars");
  auto &Scalars = Result.Arguments.emplace_back();
  for (auto [Index, Part] : enumerate(*Fields))
    if (Error E = readScalar(IsList ? N.at(Index) : N, Part, A)
                      .moveInto(Scalars.emplace_back()))
      return E;
  return Error::success();
}

Expected<Launch> Reader::read(const Node &Root) {
  if (Error E = checkKeys(
          Root, {"kernel", "group", "grid", "items", "shared", "arguments"}))
    return std::move(E);
  if (Error E = readKernel(Root["kernel"]))
    return std::move(E);
  if (Error E = readGrid(Root))
    return std::move(E);
  if (Node Shared = Root["shared"])
    if (Error E =
            readCount(Shared, 0, MaxSharedBytes).moveInto(Result.SharedBytes))
      return std::move(E);

  Node Arguments = Root["arguments"];
  size_t Count = Result.Kernel->arg_size();
  if ((Arguments || Count) && Arguments.length() != Count)
    return Arguments.error("expected a list of the kernel's " + Twine(Count) +
                           " arguments");
  for (const Argument &A : Result.Kernel->args())
    if (Error E = readArgument(Arguments.at(A.getArgNo()), A))
      return std::move(E);
  return std::move(Result);
}

/// LLVM's parser recurses for each level.
static bool isTooDeep(StringRef Text) {
  constexpr unsigned MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= int(MaxDepth); ++I) {
    char C = Text[I];
    if (InString && C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > int(MaxDepth);
}

static Expected<Launch> parseLaunch(StringRef Path, const Module &M) {
  Expected<uint64_t> Size = sizeOfFile(Path);
  if (!Size)
    return Size.takeError();
  if (*Size > MaxFileBytes)
    return createStringError("a launch file may have " +
                             Twine(MaxFileBytes >> 20) + " MiB");
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return errorCodeToError(File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  if (isTooDeep(Text))
    return createStringError("lists and objects are nested too deeply");
  Expected<json::Value> Root = json::parse(Text);
  if (!Root)
    return Root.takeError();
  return Reader(sys::path::parent_path(Path), M).read({&*Root, ""});
}

Expected<Launch> wavecheck::readLaunch(StringRef Path, const Module &M) {
  Expected<Launch> Result = parseLaunch(Path, M);
  if (!Result)
    return createStringError(Path + ": " + toString(Result.takeError()));
  return Result;
}

Error wavecheck::writeOutputs(const Launch &Given, const Memory &Mem) {
  for (auto [Index, Buffer] : enumerate(Given.Buffers)) {
    if (Buffer.OutputPath.empty())
      continue;
    std::string Bytes;
    for (uint64_t I = 0; I != Buffer.Bytes.size(); ++I)
      Bytes += Mem.outputByte(bufferAddress(Index) + I).Bits;
    // To this function, "-" would be the standard output.
    std::string Path = Buffer.OutputPath == "-" ? "./-" : Buffer.OutputPath;
    if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
          OS << Bytes;
          return Error::success();
        }))
      return E;
  }
  return Error::success();
}
